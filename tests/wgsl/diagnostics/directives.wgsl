// === unknown extensions
enable subgroup;
//     ^^^^^^^^ error[unknown-extension]: 'subgroup' is not an extension
// | did you mean 'subgroups'?
requires pointer_composite_acess;
//       ^^^^^^^^^^^^^^^^^^^^^^^ error[unknown-extension]: 'pointer_composite_acess' is not a language feature
// | did you mean 'pointer_composite_access'?

// === each missing enable is named once
var<private> a: vec2h;
//              ^^^^^ error[missing-enable]: the type vec2h needs 'enable f16;' at the top of the file
const b = 1h;
@compute @workgroup_size(1) fn main() { _ = subgroupAdd(1); }
//                                          ^^^^^^^^^^^^^^ error[missing-enable]: 'subgroupAdd' needs 'enable subgroups;' at the top of the file

// === filters
diagnostic(off, derivative_uniformty);
//              ^^^^^^^^^^^^^^^^^^^^ warning[unknown-rule]: there is no diagnostic rule 'derivative_uniformty'
// | did you mean 'derivative_uniformity'?
diagnostic(off, subgroup_uniformity);
//              ^^^^^^^^^^^^^^^^^^^ note 1: it is first filtered here
diagnostic(warning, subgroup_uniformity);
//                  ^^^^^^^^^^^^^^^^^^^ error[conflicting-filters]: 'subgroup_uniformity' is filtered twice
diagnostic(quiet, vendor.rule);
//         ^^^^^ error[invalid-attribute]: 'quiet' is not a severity
// | expected 'error', 'warning', 'info' or 'off'

// === attributes in the wrong place, twice, or unknown
@location(0) var<private> a: f32;
//< error[misplaced-attribute]: '@location' goes on a member, a parameter or a result, not on a variable
@group(0) @group(1) @binding(0) var<uniform> b: f32;
//        ^^^^^^^^^ error[duplicate-attribute]: '@group' is given twice
//< note 1: it is first given here
@compute @workgroupsize(1) fn c() {}
//       ^^^^^^^^^^^^^^^^^ error[unknown-attribute]: there is no attribute '@workgroupsize'
// | did you mean 'workgroup_size'?
@must_use fn d() {}
//< error[misplaced-attribute]: '@must_use' needs a function with a result
fn e(@location(0) x: f32) {}
//   ^^^^^^^^^^^^ error[misplaced-attribute]: '@location' has no meaning outside an entry point
@id(1) const f = 1;
//< error[misplaced-attribute]: '@id' cannot be used here

// === attributes that are missing
@group(0) var<uniform> a: f32;
//                     ^ error[missing-attribute]: the resource 'a' needs '@group' and '@binding'
@compute fn b() {}
//< error[missing-attribute]: a compute entry point needs '@workgroup_size'
struct C { @interpolate(flat) m: u32 }
//         ^^^^^^^^^^^^^^^^^^ error[missing-attribute]: '@interpolate' needs '@location' beside it

// === arguments of attributes
@id(65536) override a = 1;
//  ^^^^^ error[out-of-range]: the argument of '@id' must be at most 65535, but it is 65536
@id(7) override b = 1;
//< note 1: the first is here
//              ^ note 1: 'b' is not a const
@id(7) override c = 1;
//< error[invalid-attribute]: two overrides have the id 7
@group(-1) @binding(0) var<uniform> d: f32;
//     ^^ error[out-of-range]: the argument of '@group' must be at least 0, but it is -1
@group(0) @binding(b) var<uniform> e: f32;
//                 ^ error[not-constant]: the argument of '@binding' must be a constant expression
@compute @workgroup_size(8, 0) fn f() {}
//                          ^ error[out-of-range]: a workgroup size must be at least 1, but it is 0
@compute @workgroup_size(8i, 8u) fn g() {}
//                           ^^ error[type-mismatch]: a workgroup size must be i32, but it is u32
// | convert it with 'i32(…)'
@fragment fn h(@builtin(postion) p: vec4f) {}
//                      ^^^^^^^ error[invalid-attribute]: 'postion' is not a builtin value
// | did you mean 'position'?
@fragment fn i(@location(0) @interpolate(flat, center) p: f32) {}
//                                             ^^^^^^ error[invalid-attribute]: 'center' is not a sampling for flat interpolation
// | expected 'first' or 'either'
