// The strings by which the current language marks comments and attributes.
import { LineType } from "../../src/index/scan-codes";
import { Block } from "../block";
import { byteAt, findByte, text } from "./text";

@unmanaged
export class Marker {
  /** Of its bytes, in `spellings`. */
  offset: u32 = 0;
  length: u32 = 0;
  type: LineType = LineType.Comment;

  get first(): u32 {
    return load<u8>(spellings.start + this.offset);
  }

  /** Takes its bytes from the end of the text. */
  spell(from: u32): void {
    this.offset = spellings.size;
    this.length = text.size - from;
    memory.copy(spellings.extend(this.length), text.start + from, this.length);
  }

  isAt(at: u32, limit: u32): bool {
    if (byteAt(at) !== this.first || at + this.length > limit) return false;
    let same: u32 = 1;
    while (same < this.length && byteAt(at + same) === load<u8>(spellings.start + this.offset + same)) same++;
    return same === this.length;
  }

  /** The first offset from `from` on where it stands, or `limit`. */
  find(from: u32, limit: u32): u32 {
    if (this.length === 0) return limit;
    let at = findByte(this.first, from, limit);
    while (at < limit && !this.isAt(at, limit)) at = findByte(this.first, at + 1, limit);
    return at;
  }
}

const spellings = new Block();
const lineMarkers = new Block();

export const blockOpen = new Marker();
export const blockClose = new Marker();

export function clearMarkers(): void {
  spellings.size = lineMarkers.size = blockOpen.length = 0;
}

export function addLineMarker(from: u32, type: LineType): void {
  const marker = changetype<Marker>(lineMarkers.extend(offsetof<Marker>()));
  marker.spell(from);
  marker.type = type;
}

export function setBlockOpen(from: u32): void {
  blockOpen.spell(from);
}

export function setBlockClose(from: u32): void {
  blockClose.spell(from);
}

/** The first marker that fits decides. */
export function typeOfLineAt(at: u32, limit: u32): LineType {
  for (let offset: usize = 0; offset < lineMarkers.size; offset += offsetof<Marker>()) {
    const marker = changetype<Marker>(lineMarkers.start + offset);
    if (marker.isAt(at, limit)) return marker.type;
  }
  return LineType.Code;
}
