/** Names that differ only in case, width or spacing are one task. */
export function taskKey(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim()
}

/**
 * Pairs each row of a new revision with the known task of the same name, if there is one.
 * Rows that share a name pair off in order.
 */
export function matchTasks<Task extends { name: string }>(
  known: readonly Task[],
  names: readonly string[],
): { name: string; task: Task | undefined }[] {
  const byKey = new Map<string, Task[]>()
  for (const task of known.toReversed()) {
    const key = taskKey(task.name)
    const namesakes = byKey.get(key) ?? []
    namesakes.push(task)
    byKey.set(key, namesakes)
  }
  return names.map((name) => ({ name, task: byKey.get(taskKey(name))?.pop() }))
}
