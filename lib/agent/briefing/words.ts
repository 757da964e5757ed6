import type { ReturnReason } from '@/lib/domain/phase/table'
import type { Allowance } from '@/lib/domain/requests'

/** Every sentence of a briefing. `english.ts` and `chinese.ts` each fill it in. */
export interface BriefingWords {
  workflow: string
  replyForm: string
  watched(run: { id: string; url: string }): string
  heading(run: { id: string; mode: string; phase: 'plan' | 'act'; url: string }): string
  noDiffs(mode: string): string
  template: string
  approvedPlan(revision: number): string
  currentPlan(revision: number): string
  grantedPaths: string
  closedPaths: string
  questions: string
  answer(name: string, answer: string): string
  noAnswer: string
  tasks: string
  feedback: string
  mayShip: string
  cutShort: string
  returned: Record<ReturnReason, string>
  updates: {
    approved(name: string, revision: number): string
    followUp(name: string): string
    standing(name: string, revision: number): string
    coversFollowUps: string
    stoppedAfterAct(name: string): string
    closed(name: string): string
    note: string
    commented(name: string, revision: number): string
    requestedChanges(name: string, revision: number): string
    edited(name: string, earlier: number, revision: number): string
    onQuote: string
    message(name: string): string
    handoff: string
    dismissed(name: string): string
    modeChanged(name: string, mode: string): string
    matched(word: string): string
    answered: Record<Allowance, (name: string) => string>
    answerNote: string
    requestsWithdrawn: string
  }
  next: {
    plan: string
    completePlan: string
    awaitReview(revision: number, url: string): string
    awaitAnswer(url: string): string
    awaitAmendment(url: string): string
    closed: string
    watched: string
    revise: string
    answerHandoff: string
    awaitHelp: string
    newRequirement: string
    done: string
    resume(url: string): string
    act: string
    actWithoutDiffs: string
  }
}
