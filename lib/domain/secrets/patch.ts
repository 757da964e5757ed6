import { maskKeyLines } from './formats'
import { maskSecrets } from './mask'

/**
 * Masks a unified diff by the contents that it shows. Each side of a hunk is masked as the file's own text, without the
 * `+` and `-` that would hide a secret's form. Every line keeps its place, so the diff can still be drawn.
 */
export function maskPatch(patch: string): string {
  return patch
    .split(/^(?=@@ |diff --git )/m)
    .map((part) => (part.startsWith('@@ ') ? maskHunk(part) : maskSecrets(part)))
    .join('')
}

export function maskPatches(patches: readonly string[]): string[] {
  return patches.map(maskPatch)
}

function maskHunk(hunk: string): string {
  const [header = '', ...lines] = hunk.split('\n')
  const masked = [...lines]
  for (const marker of ['-', '+']) {
    const places = [...lines.keys()].filter(
      (place) => lines[place]?.startsWith(marker) || lines[place]?.startsWith(' '),
    )
    const side = places.map((place) => lines[place]?.slice(1) ?? '')
    const maskedSide = maskLines(side)
    for (const [index, place] of places.entries()) {
      if (maskedSide[index] !== side[index]) masked[place] = `${lines[place]?.charAt(0)}${maskedSide[index]}`
    }
  }
  // Git repeats a line from above the hunk in its header, and that may be a line of a key.
  const [, range = header, above = ''] = /^(@@ [^@]*@@ ?)(.*)$/s.exec(header) ?? []
  return [range + (/^[\w+/=]{40,}\r?$/.test(above) ? '' : maskSecrets(above)), ...masked].join('\n')
}

export function maskLines(lines: readonly string[]): string[] {
  const withoutKeys = maskKeyLines(lines.join('\n'))
  const masked = maskSecrets(withoutKeys).split('\n')
  return masked.length === lines.length ? masked : withoutKeys.split('\n').map(maskSecrets)
}
