export const MIB: usize = 1 << 20;

/** Words are read eight bytes at a time, so a read may pass a block's end by this much. */
const SLACK: usize = 16;

/** A stretch of memory that grows at its end. Growing moves it, so keep offsets and not addresses. */
@unmanaged
export class Block {
  start: usize;
  size: usize = 0;
  private capacity: usize;

  /** Memory that is never written takes no room, while each move leaves the old copy behind. */
  constructor(capacity: usize = 0) {
    this.capacity = capacity;
    this.start = heap.alloc(capacity + SLACK);
  }

  /** Adds `bytes` of unset memory, and returns their address. */
  extend(bytes: usize): usize {
    const offset = this.size;
    this.size = offset + bytes;
    if (this.size > this.capacity) this.grow();
    return this.start + offset;
  }

  /** Drops the content, and returns the address of `bytes` of unset memory. */
  reset(bytes: usize): usize {
    this.size = 0;
    return this.extend(bytes);
  }

  zeroed(bytes: usize): usize {
    memory.fill(this.reset(bytes), 0, bytes);
    return this.start;
  }

  push(value: i32): void {
    store<i32>(this.extend(4), value);
  }

  private grow(): void {
    this.capacity = max(this.size, this.capacity * 2);
    this.start = heap.realloc(this.start, this.capacity + SLACK);
  }
}
