/** `bin/actgate.cjs` goes straight to the hook's own bundle. This way is for running from source. */
export async function hook(): Promise<void> {
  await import('../hook/main')
}
