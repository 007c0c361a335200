import { isUtf8 } from "node:buffer";

const SNIFF_BYTES = 8_000;

/** What Windows-1252 puts where Latin-1 has control characters. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

/** UTF-16 is told by its byte-order mark, or by the zero that fills half of each ASCII character. */
function utf16Order(bytes: Buffer): "le" | "be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "be";
  const pairs = Math.min(bytes.length, 512) >> 1;
  if (pairs < 2 || (bytes[0] !== 0 && bytes[1] !== 0)) return undefined;
  const isText = (code: number): boolean => code < 0x100 && (code >= 0x20 || (code >= 0x09 && code <= 0x0d));
  let little = 0;
  let big = 0;
  for (let pair = 0; pair < pairs; pair++) {
    if (isText(bytes.readUInt16LE(pair * 2))) little++;
    if (isText(bytes.readUInt16BE(pair * 2))) big++;
  }
  return little >= pairs * 0.9 ? "le" : big >= pairs * 0.9 ? "be" : undefined;
}

function decodeCharacters(bytes: Buffer): string | undefined {
  const order = utf16Order(bytes);
  if (order) {
    const whole = bytes.subarray(0, bytes.length & ~1);
    const text = (order === "be" ? Buffer.from(whole).swap16() : whole).toString("utf16le");
    return text.slice(0, SNIFF_BYTES).includes("\0") ? undefined : text;
  }
  if (bytes.subarray(0, SNIFF_BYTES).includes(0)) return undefined;
  const asUtf8 = bytes.toString("utf8");
  // One stray byte does not make a UTF-8 file Latin-1: other accents that decode well show what it is.
  if (isUtf8(bytes) || /[\u0080-\u024f\u2000-\u206f\ufeff]/.test(asUtf8)) return asUtf8;
  return bytes.toString("latin1").replace(/[\x80-\x9f]/g, (code) => WINDOWS_1252.charAt(code.charCodeAt(0) - 0x80));
}

/** The text of a file, with no byte-order mark and `\n` line ends, or undefined for a binary one. */
export function decodeText(bytes: Buffer): string | undefined {
  const text = decodeCharacters(bytes)?.replace(/^\ufeff/, "");
  if (!text?.includes("\r")) return text;
  return text.replace(text.includes("\n") ? /\r+\n/g : /\r/g, "\n");
}

/** Whether `decodeText` would change nothing, so that the bytes can be indexed as they are. */
export function isCleanUtf8(bytes: Buffer): boolean {
  return bytes[0] !== 0xef && !bytes.includes(0x0d) && !bytes.includes(0) && isUtf8(bytes);
}
