import { useDraft } from '@/lib/client/use-draft'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { Answer } from '@/lib/domain/plan/questions'

export interface Answers {
  /** The answers that will be sent with the next verdict on this revision. */
  unsent: Answer[]
  draftFor: (question: string) => string | undefined
  set: (question: string, answer: string) => void
  forget: (sent: readonly Answer[]) => void
}

/** Answers belong to the run, so they outlast a revision that asks the same again. */
export function useAnswers(runId: string, { questions }: Revision): Answers {
  const [drafts, setDrafts] = useDraft<Answer[]>(`answers:${runId}`, [])
  return {
    unsent: drafts.filter(
      (draft) => draft.answer.trim() !== '' && questions.some(({ question }) => question === draft.question),
    ),
    draftFor: (question) => drafts.find((draft) => draft.question === question)?.answer,
    set: (question, answer) =>
      setDrafts((current) => [
        ...current.filter((draft) => draft.question !== question),
        { question, answer },
      ]),
    forget: (sent) =>
      setDrafts((current) =>
        current.filter(
          (draft) => !sent.some((each) => each.question === draft.question && each.answer === draft.answer),
        ),
      ),
  }
}
