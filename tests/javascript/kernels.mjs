// Cargo's runner for `make test-simd128`. The test harness can neither print nor take a filter on this target, so
// the kernels' tests are exported, and a failed assertion is a trap.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
const unused = new Proxy({}, { get: (_, name) => () => assert.fail(`a test called ${name}`) });
const { exports } = new WebAssembly.Instance(module, new Proxy({}, { get: () => unused }));
for (const name of ["every_kernel_equals_its_portable_twin", "every_forward_pass_equals_its_portable_twin"]) {
  exports[name]();
  console.log(`test ${name} ... ok`);
}
