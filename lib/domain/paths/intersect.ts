/** Whether some path matches both entries. In an entry, `*` stands for any part of a name and `**` for any folders. */
export function shareAPath(one: string, other: string): boolean {
  const sharesName = (first: string, second: string): boolean =>
    meet([...first], [...second], '*', (left, right) => left === right)
  return meet(segmentsOf(one), segmentsOf(other), '**', sharesName)
}

/** `dir/` and `dir/**` cover what is below `dir`, and not `dir` itself. */
function segmentsOf(entry: string): string[] {
  return entry.replace(/(^|\/)\*\*$|\/$/, (end) => (end === '**' ? '**/*' : '/**/*')).split('/')
}

/** Whether two sequences can become the same, when each `wildcard` in them stands for any number of items. */
function meet(
  one: readonly string[],
  other: readonly string[],
  wildcard: string,
  agree: (left: string, right: string) => boolean,
): boolean {
  let reached = Array<boolean>(other.length + 1).fill(false)
  reached[0] = true
  for (let index = 0; ; index += 1) {
    const left = one[index]
    const next = Array<boolean>(other.length + 1).fill(false)
    for (let position = 0; position <= other.length; position += 1) {
      if (!reached[position]) continue
      const right = other[position]
      if (left === wildcard || right === wildcard) {
        next[position] = true
        if (right !== undefined) reached[position + 1] = true
      } else if (left !== undefined && right !== undefined && agree(left, right)) {
        next[position + 1] = true
      }
    }
    if (left === undefined) return reached[other.length] === true
    reached = next
  }
}
