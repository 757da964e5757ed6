import type { LucideIcon } from 'lucide-react'
import type { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import type { Tone } from '@/components/ui/badge'
import type { EventDetails, EventType } from '@/lib/domain/tape/events'
import type { Tags } from './parts'

type Translate = ReturnType<typeof useTranslations<'tape.events'>>

export interface Sentence<Details> {
  icon: LucideIcon
  tone?: Tone
  say: (details: Details, t: Translate, tags: Tags) => ReactNode
}

export type Sentences = { [Type in EventType]: Sentence<EventDetails[Type]> }
