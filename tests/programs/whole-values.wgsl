// Structs and long arrays move whole between buffers, workgroup memory and locals, and are indexed as values.
// before 1: u32 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
// after 0: u32 19 20 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 1 4
struct Pair { a: u32, b: u32 }
struct Record { head: Pair, items: array<u32, 18> }
@group(0) @binding(0) var<storage, read_write> copy: Record;
@group(0) @binding(1) var<storage> original: Record;
var<workgroup> staged: Record;

@compute @workgroup_size(1)
fn main() {
  staged = original;
  let value = workgroupUniformLoad(&staged);
  var changed = value;
  changed.head = Pair(value.items[16], value.items[17]);
  changed.items[16] = value.head.a;
  changed.items[17] = value.items[value.head.a];
  copy = changed;
}
