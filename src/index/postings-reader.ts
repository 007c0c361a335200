import { FIELD_BITS, FIELD_MASK } from "./dictionary-format.js";
import { Field } from "./fields.js";

/** Steps through one term's postings, in passage order. */
export class PostingsReader {
  /** The passage's number within the segment. */
  passage = 0;
  field = Field.Body;
  count = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private at: number,
    private readonly end: number,
  ) {}

  /** False after the last one. */
  next(): boolean {
    if (this.at >= this.end) return false;
    this.passage += this.readVarint();
    const counted = this.readVarint();
    this.field = counted & FIELD_MASK;
    this.count = counted >> FIELD_BITS;
    return true;
  }

  private readVarint(): number {
    let byte = this.bytes[this.at++]!;
    let value = byte & 0x7f;
    for (let shift = 7; byte >= 0x80; shift += 7) value |= ((byte = this.bytes[this.at++]!) & 0x7f) << shift;
    return value;
  }
}
