import { join } from "node:path";
import { testOnEveryTarget } from "../programs/every-target.ts";

testOnEveryTarget("GLSL", join(import.meta.dirname!, "programs"));
