/** Four bytes for each file or passage. A column is nothing but its address, which is what JavaScript gets. */
@unmanaged
export class Column {
  static create(length: u32): Column {
    return changetype<Column>(heap.alloc(length * 4));
  }

  integer(at: i32): i32 {
    return load<i32>(changetype<usize>(this) + at * 4);
  }

  setInteger(at: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + at * 4, value);
  }

  isZero(at: i32): bool {
    return this.integer(at) === 0;
  }

  get(at: i32): f64 {
    return load<f32>(changetype<usize>(this) + at * 4);
  }

  set(at: i32, value: f64): void {
    store<f32>(changetype<usize>(this) + at * 4, f32(value));
  }

  add(at: i32, value: f64): void {
    this.set(at, this.get(at) + value);
  }

  /** For values that are not negative, whose bits are in the same order as they are. */
  raiseTo(at: i32, value: f64): void {
    this.setInteger(at, max(this.integer(at), reinterpret<i32>(f32(value))));
  }

  clear(length: i32): void {
    memory.fill(changetype<usize>(this), 0, length * 4);
  }
}
