// === a barrier after an early return
@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) lane: u32) {
//                                       ^^^^ note 1: 'lane' differs between invocations
  let isIdle = lane >= 20;
//    ^^^^^^ note 2: that flows into 'isIdle'
  if isIdle { return; }
//   ^^^^^^ note 3: control flow depends on that here
  workgroupBarrier();
//^^^^^^^^^^^^^^^^^^ error[uniformity]: 'workgroupBarrier' must be called in uniform control flow
}

// === invocations come together after a branch
@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  var x = lane;
  if x > 0 { x = 1; }
  x = group.x;
  if x > 0 { workgroupBarrier(); }
}

// === through a call
var<private> level: f32;
fn slope(x: f32) -> f32 { return dpdx(x); }
//                               ^^^^^^^ error[uniformity]: 'dpdx' must be called in uniform control flow
// | move the call out of the branch, or allow it with 'diagnostic(off, derivative_uniformity);'
fn current() -> f32 { return level; }
//                           ^^^^^ note 1: 'level' is writable, so invocations may read different values from it
@fragment fn main() {
  if current() > 0.5 { _ = slope(1.0); }
//   ^^^^^^^^^ note 2: the result of 'current' may differ between invocations
//   ^^^^^^^^^^^^^^^ note 3: control flow depends on that here
//                         ^^^^^^^^^^ note 4: but 'slope' must be called in uniform control flow
}

// === through a pointer
fn copy(source: u32, out: ptr<function, u32>) { *out = source; }
fn wait(count: ptr<function, u32>) { if *count > 0 { storageBarrier(); } }
//                                                   ^^^^^^^^^^^^^^^^ error[uniformity]: 'storageBarrier' must be called in uniform control flow
@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) lane: u32) {
//                                       ^^^^ note 1: 'lane' differs between invocations
  var count = 0u;
  copy(lane, &count);
//^^^^^^^^^^^^^^^^^^ note 2: 'copy' leaves that behind a pointer
  wait(&count);
//^^^^^^^^^^^^ note 3: but argument 1 of 'wait' must be uniform
}

// === from a later pass of a loop
@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) lane: u32) {
//                                       ^^^^ note 1: 'lane' differs between invocations
  var limit = 4u;
  for (var i = 0u; i < limit; i++) {
//                 ^^^^^^^^^ note 3: control flow depends on that here
    workgroupBarrier();
//  ^^^^^^^^^^^^^^^^^^ error[uniformity]: 'workgroupBarrier' must be called in uniform control flow
    limit = lane;
//  ^^^^^ note 2: that flows into 'limit'
  }
}

// === a write to a part leaves the rest
@fragment fn main(@location(0) x: f32) {
//                             ^ note 1: 'x' differs between invocations
  var v = vec2f(x);
//    ^ note 2: that flows into 'v'
  v.x = 0.0;
  if v.x > 0.0 { _ = fwidth(1.0); }
//                   ^^^^^^^^^^^ error[uniformity]: 'fwidth' must be called in uniform control flow
// | move the call out of the branch, or allow it with 'diagnostic(off, derivative_uniformity);'
//   ^^^^^^^^^ note 3: control flow depends on that here
}

// === filters
@fragment fn main(@location(0) x: f32) {
//                             ^ note 1: 'x' differs between invocations
  @diagnostic(off, derivative_uniformity) if x > 0.0 { _ = dpdx(x); }
  if x > 1.0 @diagnostic(warning, derivative_uniformity) { _ = dpdy(x); }
//                                                             ^^^^^^^ warning[uniformity]: 'dpdy' must be called in uniform control flow
// | move the call out of the branch, or allow it with 'diagnostic(off, derivative_uniformity);'
//   ^^^^^^^ note 2: control flow depends on that here
}

// === subgroups have a scope of their own
enable subgroups;
@compute @workgroup_size(64)
fn main(@builtin(subgroup_invocation_id) lane: u32) {
//                                       ^^^^ note 1: 'lane' differs between invocations
  if subgroupAny(lane > 3) { _ = subgroupAdd(1); }
  _ = subgroupShuffleXor(1, lane);
//                          ^^^^ error[uniformity]: argument 2 of 'subgroupShuffleXor' must be uniform
// | pass a uniform value, or allow it with 'diagnostic(off, subgroup_uniformity);'
}
