import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export const tokensIn = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });
