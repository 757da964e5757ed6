import { setFlagsFromString } from 'node:v8'

/** V8's defaults spend memory freely on a large machine. Call it before the database opens. */
export function keepMemorySmall(): void {
  // Otherwise the heap grows to four times what is in use before it is collected.
  setFlagsFromString('--heap-growing-percent=20')
  leaveWasmUnoptimized()
}

/** Optimizing Prisma's WebAssembly costs half a second and 70 MB, and it runs only once for each shape of query. */
export function leaveWasmUnoptimized(): void {
  setFlagsFromString('--no-wasm-tier-up')
  setFlagsFromString('--no-wasm-dynamic-tiering')
}
