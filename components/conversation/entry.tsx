'use client'

import {
  Ban,
  Bot,
  Check,
  CircleX,
  CornerUpLeft,
  FilePenLine,
  type LucideIcon,
  MessageSquare,
  Play,
  User,
} from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge, type Tone, toneClass } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { RelativeTime } from '@/components/ui/time'
import type { ReviewComment, TapeEvent } from '@/lib/domain/tape/events'
import { Reply, Words } from './reply'

interface BubbleProps {
  event: TapeEvent
  icon: LucideIcon
  tone?: Tone
  who?: string
  did?: string
  children?: ReactNode
}

function Bubble({
  event,
  icon: Icon,
  tone = 'neutral',
  who = event.actor.name,
  did,
  children,
}: BubbleProps): ReactElement {
  return (
    <li className="relative flex gap-3 not-last:pb-5 not-last:before:absolute before:top-7 before:bottom-1 before:left-3 before:border-l last:before:hidden">
      <span className={cn('grid size-6 shrink-0 place-items-center rounded-full', toneClass(tone))}>
        <Icon aria-hidden className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1 space-y-1.5">
        <p className="pt-0.5 text-muted">
          <span className="font-medium text-ink">{who}</span> {did}{' '}
          <RelativeTime value={event.timestamp} className="ml-1 whitespace-nowrap text-xs" />
        </p>
        {children}
      </div>
    </li>
  )
}

function Comment({ comment }: { comment: ReviewComment }): ReactElement {
  return (
    <div className="space-y-1.5 rounded-lg border px-3.5 py-2.5">
      {comment.quote && (
        <blockquote className="line-clamp-4 border-line-strong border-l-2 pl-2.5 text-muted">
          <Revealed text={comment.quote} />
        </blockquote>
      )}
      <Words text={comment.body} />
    </div>
  )
}

export function Entry({ event, reply }: { event: TapeEvent; reply: string | null }): ReactElement | null {
  const t = useTranslations('conversation')
  const reasons = useTranslations('run.returned')
  switch (event.event_type) {
    case 'message_received': {
      const { text, matched, source } = event.details
      // A terminal's words arrive under the agent's token, but a person typed them.
      const terminal = source === 'terminal' && {
        who: t('terminalUser'),
        did: t('fromTerminal', { name: event.actor.name }),
      }
      return (
        <Bubble event={event} icon={User} tone="accent" {...terminal}>
          <div className="w-fit max-w-full rounded-lg bg-subtle px-3.5 py-2">
            <Words text={text} />
          </div>
          {matched && (
            <Badge tone="warning" className="h-auto whitespace-normal py-0.5">
              {t('matched', { word: matched })}
            </Badge>
          )}
        </Bubble>
      )
    }
    case 'reply_recorded':
      return (
        <Bubble event={event} icon={Bot}>
          <Reply text={reply ?? event.details.excerpt} repairs={event.details.repairs} />
        </Bubble>
      )
    case 'review_submitted': {
      const { verdict, revision, body, comments } = event.details
      const look =
        verdict === 'comment'
          ? { icon: MessageSquare, did: t('commented', { revision }) }
          : { icon: FilePenLine, tone: 'warning' as const, did: t('requestedChanges', { revision }) }
      return (
        <Bubble event={event} {...look}>
          <Words text={body} />
          {comments.map((comment, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a recorded review never changes.
            <Comment key={index} comment={comment} />
          ))}
        </Bubble>
      )
    }
    case 'act_approved':
      return (
        <Bubble
          event={event}
          icon={Play}
          tone="success"
          did={t('approved', { revision: event.details.revision, via: event.details.via })}
        >
          <Words text={event.details.note} />
        </Bubble>
      )
    case 'act_refused':
      return (
        <Bubble event={event} icon={Ban} tone="danger" did={t('refused')}>
          <Words text={event.details.reason} />
        </Bubble>
      )
    case 'result_reported': {
      const { status, summary } = event.details
      const look =
        status === 'completed'
          ? { icon: Check, tone: 'success' as const }
          : { icon: CircleX, tone: 'danger' as const }
      return (
        <Bubble event={event} {...look} did={t(status)}>
          <Words text={summary} />
        </Bubble>
      )
    }
    case 'returned_to_plan':
      return (
        <Bubble
          event={event}
          icon={CornerUpLeft}
          tone="info"
          who={reasons('title')}
          did={reasons(event.details.reason)}
        >
          <Words text={event.details.note} />
        </Bubble>
      )
    default:
      return null
  }
}
