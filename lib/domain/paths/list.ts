const MOST_PATHS_NAMED = 10

export function listPaths(paths: readonly string[]): string {
  const named = paths.slice(0, MOST_PATHS_NAMED).join(', ')
  const rest = paths.length - MOST_PATHS_NAMED
  return rest > 0 ? `${named} (+${rest})` : named
}
