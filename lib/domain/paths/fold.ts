/** Gives one spelling to all those that macOS or Windows take for the same file. */
export function foldPath(path: string): string {
  return path
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toUpperCase()
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .normalize('NFC')
    .split(/[\\/]/)
    .map(foldName)
    .filter((name) => name !== '')
    .join('/')
}

/** Windows ignores a stream name (`name:stream`) and trailing dots and spaces. */
function foldName(name: string): string {
  let end = name.indexOf(':') > 0 ? name.indexOf(':') : name.length
  while (end > 0 && '. '.includes(name.charAt(end - 1))) end -= 1
  return name.slice(0, end)
}
