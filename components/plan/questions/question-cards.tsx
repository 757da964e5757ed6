'use client'

import { CircleHelp } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useId, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Input } from '@/components/ui/field'
import { useCan } from '@/lib/client/viewer'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import type { Question } from '@/lib/domain/plan/questions'
import { type Answers, useAnswers } from './use-answers'

function QuestionCard({ asked, answers }: { asked: Question; answers: Answers | null }): ReactElement {
  const t = useTranslations('plan.questions')
  const group = useId()
  const { question, options } = asked
  const draft = answers?.draftFor(question)
  const answer = draft ?? asked.answer ?? ''
  // Someone's own words may begin with an option, and the field must not empty itself there.
  const [isTyping, setIsTyping] = useState(false)
  const ownWords = isTyping || !options.includes(answer) ? answer : ''
  return (
    <fieldset disabled={!answers} className="min-w-0 space-y-2 rounded-lg border bg-surface p-3">
      <legend className="wrap-anywhere float-left w-full font-medium">
        <Revealed text={question} />
      </legend>
      <div className="clear-both">
        {options.map((option) => (
          <label
            key={option}
            className="-mx-1.5 flex items-start gap-2.5 rounded-md px-1.5 pointer-coarse:py-2 py-1 has-enabled:cursor-pointer has-enabled:hover:bg-subtle"
          >
            <input
              type="radio"
              name={group}
              checked={option === answer}
              onChange={() => answers?.set(question, option)}
              className="mt-0.5 size-4 shrink-0 accent-accent-solid"
            />
            <span className="wrap-anywhere min-w-0">
              <Revealed text={option} />
            </span>
          </label>
        ))}
      </div>
      {answers ? (
        <Input
          aria-label={t('ownWords')}
          placeholder={t('ownWords')}
          maxLength={2000}
          value={ownWords}
          onChange={(event) => {
            setIsTyping(true)
            answers.set(question, event.target.value)
          }}
          onBlur={() => setIsTyping(false)}
        />
      ) : (
        ownWords && (
          <p className="wrap-anywhere">
            <Revealed text={ownWords} />
          </p>
        )
      )}
      {draft === undefined && asked.answered_by !== null && (
        <p className="text-muted text-xs">
          <Revealed text={t('answeredBy', { name: asked.answered_by })} />
        </p>
      )}
    </fieldset>
  )
}

/** What the agent asks along with a revision. */
export function QuestionCards({ run, revision }: { run: Run; revision: Revision }): ReactElement | null {
  const t = useTranslations('plan.questions')
  const answers = useAnswers(run.id, revision)
  const mayAnswer = useCan('review') && revision.revision === run.plan?.revision
  const count = revision.questions.length
  if (count === 0) return null
  return (
    <section
      aria-label={t('title', { count })}
      className="space-y-3 border-b bg-info-soft/40 p-4 first:rounded-t-[inherit]"
    >
      <div className="flex flex-wrap items-baseline gap-x-3">
        <h3 className="flex items-center gap-2 self-center font-semibold text-info">
          <CircleHelp aria-hidden className="size-4" />
          {t('title', { count })}
        </h3>
        {mayAnswer && <p className="self-center text-muted text-xs">{t('hint')}</p>}
      </div>
      <div className="grid @2xl:grid-cols-2 grid-cols-1 items-start gap-3">
        {revision.questions.map((asked) => (
          <QuestionCard key={asked.question} asked={asked} answers={mayAnswer ? answers : null} />
        ))}
      </div>
    </section>
  )
}
