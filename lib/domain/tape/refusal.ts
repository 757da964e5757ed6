import { ActgateError, type ErrorCode, type ErrorDetails, isActgateError, type Translations } from '../errors'
import type { EventDraft, RunEventType } from './events'

/** A refusal that belongs on the tape. The write transaction commits its event, then raises it. */
export class RecordedRefusal extends ActgateError {
  readonly event: EventDraft<RunEventType>

  constructor(
    code: ErrorCode,
    message: string | Translations,
    event: EventDraft<RunEventType>,
    details?: ErrorDetails,
  ) {
    super(code, message, details)
    this.event = event
  }
}

export function isRecordedRefusal(error: unknown): error is RecordedRefusal {
  return isActgateError(error) && 'event' in error
}
