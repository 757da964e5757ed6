/** What an agent asks along with a revision. */
export interface Question {
  question: string
  options: string[]
  /** One of the options, or the reviewer's own words. */
  answer: string | null
  answered_by: string | null
}

export interface Answer {
  question: string
  answer: string
}

export function unanswered(asked: readonly Pick<Question, 'question' | 'options'>[]): Question[] {
  const byText = new Map(asked.map(({ question, options }) => [question, [...new Set(options)]]))
  return Array.from(byText, ([question, options]) => ({ question, options, answer: null, answered_by: null }))
}

/** A later answer replaces an earlier one. */
export function withAnswers(
  questions: readonly Question[],
  answers: readonly Answer[],
  name: string,
): Question[] {
  return questions.map((asked) => {
    const given = answers.findLast(({ question }) => question === asked.question)
    return given ? { ...asked, answer: given.answer, answered_by: name } : asked
  })
}
