// workgroups: 2 1 2
// after 0: u32 0 0 1 1 0 0 1 1 2 2 3 3 2 2 3 3
requires linear_indexing;

@group(0) @binding(0) var<storage, read_write> groups: array<u32, 16>;

@compute @workgroup_size(2, 2)
fn main(@builtin(global_invocation_index) index: u32, @builtin(workgroup_index) group: u32) {
  groups[index] = group;
}
