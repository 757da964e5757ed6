export function page(title: string, source: string, blocks: readonly string[]): string {
  const notice = `<!-- Generated from \`${source}\`. Edit that, then run \`npm run docs\`. -->`
  return `${[notice, `# ${title}`, ...blocks].join('\n\n')}\n`
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n')
}

export function code(text: string): string {
  return `\`${text}\``
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1)
}

export function grouped(count: number): string {
  return count.toLocaleString('en')
}
