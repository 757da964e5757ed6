export interface Fence {
  readonly marker: string
  readonly language: string
}

export function fenceOf(line: string): Fence | null {
  const text = line.trim()
  const marker = /^(?:`{3,}|~{3,})/.exec(text)?.[0]
  if (!marker) return null
  const information = text.slice(marker.length).trim()
  if (marker.startsWith('`') && information.includes('`')) return null
  return { marker, language: information.split(/\s/, 1)[0]?.toLowerCase() ?? '' }
}

export function closesFence(open: Fence, line: string): boolean {
  const fence = fenceOf(line)
  return fence?.language === '' && fence.marker.startsWith(open.marker)
}
