import type { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import type { Attempt, EventDetails, EventType } from '@/lib/domain/tape/events'

export type Translate = ReturnType<typeof useTranslations<'tape.events'>>

/** The tags that every sentence may use. */
export type Tags = Record<'actor' | 'name' | 'code' | 'quote', (chunks: ReactNode) => ReactNode>

/** Each fills an empty tag: with what was asked of the gate, or with the first few paths of a list. */
export interface Fillers {
  attempt(attempt: Partial<Attempt>): () => ReactNode
  pathList(paths: readonly string[]): () => ReactNode
}

export type Sentence<Details> = (details: Details, t: Translate, tags: Tags, fillers: Fillers) => ReactNode

export type Sentences = { [Type in EventType]: Sentence<EventDetails[Type]> }
