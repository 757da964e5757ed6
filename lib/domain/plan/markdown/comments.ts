import { splitCodeSpans } from './inline'

/** Takes HTML comments out of lines that are read in order. Lines of code must not be passed to it. */
export class CommentFilter {
  isInComment = false
  /** For each line, whether a later line of its paragraph ends a comment. */
  private readonly closesLater: boolean[]

  constructor(lines: readonly string[]) {
    let closes = false
    this.closesLater = lines
      .toReversed()
      .map((line) => {
        const later = closes
        closes = line.trim() !== '' && (closes || line.includes('-->'))
        return later
      })
      .reverse()
  }

  visiblePart(line: string, index: number): string {
    if (!this.isInComment && !line.includes('<!--')) return line
    const outsideCode = splitCodeSpans(line)
      .map(({ isCode, source }) => (isCode ? 'x'.repeat(source.length) : source))
      .join('')
    let visible = ''
    let position = 0
    while (position < line.length) {
      if (this.isInComment) {
        const end = line.indexOf('-->', position)
        if (end === -1) break
        this.isInComment = false
        position = end + '-->'.length
        continue
      }
      const start = outsideCode.indexOf('<!--', position)
      if (start === -1 || !this.opensComment(line, start, index)) return visible + line.slice(position)
      visible += line.slice(position, start)
      this.isInComment = true
      position = start + '<!'.length
    }
    return visible
  }

  /** Within a sentence, an opening that nothing closes is ordinary text. */
  private opensComment(line: string, start: number, index: number): boolean {
    return (
      line.includes('-->', start) || this.closesLater[index] === true || line.slice(0, start).trim() === ''
    )
  }
}
