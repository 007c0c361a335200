// Finds each place in a text where one of many short strings starts, in either letter case. It may find a few more, since it
// compares five bits of each character.
import { Block } from "../block";

/** These bits of a letter are the same in both its cases. */
const FOLD: u32 = 0x1f;
/** A window is four characters. */
const FOLD_WINDOW: u32 = FOLD * 0x01010101;
const HASH_BITS: u32 = 18;

/** A string under one window that opens it. Those with the same hash make a list. */
@unmanaged
class Entry {
  next: u32 = 0;
  id: u32 = 0;
  start: u32 = 0;
  length: u32 = 0;
}

const text = new Block();
const strings = new Block();
const entries = new Block();
/** For each hash, the number of its first entry, counted from 1. */
const HEADS = new Block().zeroed(2 << HASH_BITS);

/** An offset and an id for each place that was found. */
export const found = new Block();

function headOf(window: u32): usize {
  return HEADS + ((((window & FOLD_WINDOW) * 0x2c1b3c6d) >>> (32 - HASH_BITS)) << 1);
}

function firstEntryAt(address: usize): u32 {
  return load<u16>(headOf(load<u32>(address)));
}

/** Makes the text `size` bytes long, and returns the address to write it to. */
export function resetText(size: usize): usize {
  return text.reset(size);
}

/** Takes the text, of three characters or more, as a string to look for. */
export function addString(id: u32): void {
  const start = strings.size;
  memory.copy(strings.extend(text.size), text.start, text.size);
  const isShort = text.size < 4;
  // Any character may follow a string of three.
  for (let last: u32 = 0; last <= (isShort ? FOLD : 0); last++) {
    const window = load<u32>(text.start);
    const head = headOf(isShort ? (window & 0xffffff) | (last << 24) : window);
    const entry = changetype<Entry>(entries.extend(offsetof<Entry>()));
    entry.next = load<u16>(head);
    entry.id = id;
    entry.start = start;
    entry.length = text.size;
    store<u16>(head, entries.size / offsetof<Entry>());
  }
}

function standsAt(entry: Entry, at: u32): bool {
  if (at + entry.length > text.size) return false;
  for (let index: u32 = 0; index < entry.length; index++)
    if ((load<u8>(text.start + at + index) ^ load<u8>(strings.start + entry.start + index)) & FOLD) return false;
  return true;
}

function findAt(at: u32): void {
  for (let number = firstEntryAt(text.start + at); number > 0;) {
    const entry = changetype<Entry>(entries.start + (number - 1) * offsetof<Entry>());
    if (standsAt(entry, at)) {
      found.push(at);
      found.push(entry.id);
    }
    number = entry.next;
  }
}

/** Fills `found` with the places before `end`, which is the text's size or a multiple of four. */
export function find(end: u32): void {
  found.size = 0;
  const start = text.start;
  for (let at: u32 = 0; at < end; at += 4) {
    const address = start + at;
    // One branch for four offsets halves the time.
    if (firstEntryAt(address) | firstEntryAt(address + 1) | firstEntryAt(address + 2) | firstEntryAt(address + 3))
      for (let next = at; next < at + 4; next++) findAt(next);
  }
}
