// glslang cannot load, store or bitcast halves, nor cast 0 to an array or to a struct with halves. Tests replace those,
// so that the code around them can run.

/** Loads, stores and bitcasts of `count` halves, by way of whole words. */
function onHalves(count: number): string {
  const suffix = count > 1 ? count : "";
  const [half, uint] = [`half${suffix}`, `uint${suffix}`];
  const each = (text: (word: string, shift: string, part: string) => string) =>
    Array.from({ length: count }, (_, i) => {
      const at = `(at + ${2 * i}u)`;
      return text(`${at} & ~3u`, `((${at} & 2u) * 8u)`, count > 1 ? `value[${i}]` : "value");
    });
  const loads = each((word, shift) => `f16tof32(buffer.Load(${word}) >> ${shift})`);
  const stores = each((word, shift, part) => `
    buffer.InterlockedAnd(${word}, 0xffff0000u >> ${shift});
    buffer.InterlockedOr(${word}, f32tof16(float(${part})) << ${shift});`);
  return `
    ${half} Load_${half}(RWByteAddressBuffer buffer, uint at) { return ${half}(${loads.join(", ")}); }
    void Store_${half}(RWByteAddressBuffer buffer, uint at, ${half} value) { ${stores.join("")} }
    ${uint} asuint16(${half} value) { return f32tof16(float${suffix}(value)); }
    ${half} asfloat16(${uint} bits) { return ${half}(f16tof32(bits)); }
  `;
}

/** Empty braces stand for the casts of 0 that glslang cannot read. */
function withoutZeroCasts(code: string): string {
  const withZeros = code.replace(/^( *)(.*) = \((\w+)((?:\[\d+\])*)\)0;/gm, (line, indent, left, type, sizes) => {
    if (!sizes && !(code.includes("half") && code.includes(`struct ${type} `))) return line;
    const isDeclaration = new RegExp(`^(?:static |const )*${type} `).test(left);
    return isDeclaration ? `${indent}${left} = {};` : `{ ${type} _zero${sizes} = {}; ${left} = _zero; }`;
  });
  // glslang fills a constant that is an array of one array of matrices with rubbish. One of two arrays comes out right.
  return withZeros.replace(
    /(\dx\d \w+)\[1\]((?:\[\d+\])+) = (?:[{}(), ]|0\.0[fh]|(?:float|half)\d(?:x\d)?)+;/g,
    "$1[2]$2 = {};",
  );
}

export function withStandIns(code: string): string {
  const plain = withoutZeroCasts(code).replace(/(\w+)\.(Load|Store)<(half\d?)>\(/g, "$2_$3($1, ")
    .replaceAll("uint16_t", "uint");
  return /(?:Load|Store)_half|as(?:uint|float)16/.test(plain) ? [1, 2, 3, 4].map(onHalves).join("") + plain : plain;
}
