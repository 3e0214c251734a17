import shaderc from "@shaderc/shaderc/vite";

export default {
  plugins: [shaderc({ defines: { NEBULAE: true } })],
};
