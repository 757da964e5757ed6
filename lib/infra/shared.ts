/**
 * One value for the whole process. The command and each of Next's bundles load their own copy
 * of a module, so state that they share cannot live in a module's variable.
 */
export function shared<Value>(name: string, create: () => Value): Value {
  const registry = globalThis as Record<symbol, unknown>
  const key = Symbol.for(`actgate.${name}`)
  registry[key] ??= create()
  return registry[key] as Value
}
