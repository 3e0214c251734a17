import { join } from "node:path";
import { testOnEveryTarget } from "../programs/every-target.ts";

testOnEveryTarget("HLSL", join(import.meta.dirname!, "programs"));
