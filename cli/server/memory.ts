import { setFlagsFromString } from 'node:v8'

/** V8's defaults spend memory freely on a large machine. Call it before the database opens. */
export function keepMemorySmall(): void {
  // Otherwise the heap grows to four times what is in use before it is collected.
  setFlagsFromString('--heap-growing-percent=20')
  // Optimizing Prisma's WebAssembly takes 70 MB for good, and it runs only once for each shape of query.
  setFlagsFromString('--no-wasm-tier-up')
  setFlagsFromString('--no-wasm-dynamic-tiering')
}
