import type { Attribution, Resolution } from '../changes/file-change'
import type { ErrorCode } from '../errors'
import type { MemberEventDetails } from '../members/events'
import type { ReturnReason } from '../phase/table'
import type { Answer } from '../plan/questions'
import type { Policy, ProjectRule } from '../policy'
import type { Allowance } from '../requests'
import type { HazardAction } from '../shell/hazards/types'
import type { TaskStatus } from '../tasks/status'

export interface Actor {
  type: 'person' | 'agent' | 'system'
  /** A user's id, a token's id, or the name of a part of Actgate. */
  id: string
  name: string
  /** The person, or the owner of the agent's token. */
  email?: string
}

/** How an Act was approved. `follow_up` and `standing_approval` need no new review, because a person allowed them in advance. */
export const ACT_VIAS = ['browser', 'token', 'terminal', 'follow_up', 'standing_approval'] as const
export type ActVia = (typeof ACT_VIAS)[number]

export interface ReviewComment {
  quote: string
  body: string
  /** The text just before and after the quote, which tells repeated quotes apart. */
  prefix?: string
  suffix?: string
}

/** A reviewer's comment on one line of a diff. `line` counts in the file's new text, or in its old for `side: old`. */
export interface LineComment {
  path: string
  line: number
  side: 'old' | 'new'
  quote: string
  body: string
}

/** How the gate let a command through. */
export type CommandKind = 'read' | 'sandboxed' | 'permitted'

/** What was asked of the gate. */
export interface Attempt {
  /** `apply_diff`, or the name of the client's tool. */
  operation: string
  paths: string[]
  command?: string
  /** Of a command that is not a read: its folder, and the absolute path of the work tree that the folder counts from. */
  cwd?: string
  root?: string
  call_id?: string
  subagent?: string
  /** Of a tool call: `unknown` when it may write more than `paths`. */
  effect?: 'write' | 'unknown'
}

export interface GateDecision extends Attempt {
  mode_id: string
  policy_version: number
}

interface GateRefusal extends GateDecision {
  code: ErrorCode
  reason: string
}

/** The rules that allowed a call, and the request with which a person did. */
interface Allowed {
  rules: ProjectRule[]
  request_id?: string
}

/** What an agent asked for. Exactly one of `command` and `tool` is set. */
interface Requested {
  request_id: string
  command?: string
  tool?: string
  cwd?: string
}

/** Content as git names it. Both are null for a deletion. */
interface RecordedFile {
  path: string
  blob: string | null
  mode: string | null
}

/** These go on the tapes of a branch's runs, or on the administration tape when it has none. */
interface BranchEventDetails {
  branch_checked: {
    check_id: string
    project_id: string
    branch: string | null
    base: string
    head: string
    strict: boolean
    passed: boolean
    /** The project was only watched, so the check passed whatever it found. */
    watched?: true
    counts: { approved: number; edited: number; claimed: number; unaccounted: number }
    /** The first of the files that failed it. */
    paths: string[]
  }
  changes_claimed: { project_id: string; check_id: string | null; files: RecordedFile[]; note: string | null }
}

export interface RunEventDetails extends BranchEventDetails {
  mode_resolved: {
    mode_id: string
    mode_defaulted: boolean
    allows_commit: boolean
    allows_diff: boolean
    /** Ties the chain to its run, so that one tape cannot pass for another. */
    run_id: string
    previous_mode_id?: string
  }
  execution_start: {
    mode: string
    started_at: string
    title: string
    project: string
    client: string | null
    base: string | null
    branch: string | null
  }
  title_changed: { title: string }
  run_swapped: { swapped_for: string }
  run_closed: Record<string, never>
  run_reopened: Record<string, never>
  conversation_ended: Record<string, never>
  /** A Stop in Plan, which ends shipping and follow-ups. */
  stopped_after_act: { note?: string; withdrawn_requests?: string[] }
  mode_diff_denied: GateRefusal
  phase_diff_denied: GateRefusal
  scope_diff_denied: GateRefusal & { refused_paths: string[] }
  diff_policy_scope: GateDecision & { policy_provided: boolean; act_id: string } & Partial<Allowed>
  /** `own_files` marks a write to the client's own plan or memory files, which needs no permit. */
  tool_read: Attempt & { own_files?: boolean }
  /** With `act_id`, the command ships the work of that Act, which has ended. */
  command_allowed: GateDecision & Allowed & { act_id?: string }
  /** A project that is only watched let the call pass. `enforced` is what enforcing would have answered. */
  call_watched: GateDecision & {
    enforced: 'act_required' | 'scope_violation' | 'sandbox'
    refused_paths: string[]
  }
  /** `paths` are those in the temporary folder that it names as its output. */
  command_sandboxed: GateDecision
  /** There is no `action` when the gate cannot read the command. */
  approval_required: GateRefusal & { action?: HazardAction }
  /** The hook refused the call without the server, and has reported it since. */
  hook_refused: Attempt & { reason: string; refused_at: string }
  command_blocked: GateRefusal & { rule: ProjectRule }
  /** With `refused`, no answer could have made the call pass, so nobody was asked. */
  request_made: Requested & { reason: string; refused?: ErrorCode }
  request_answered: Requested & { allow: Allowance; note: string | null; rule: ProjectRule | null }
  diff_applied: {
    change_id: string
    act_id: string
    commit: string
    parent: string | null
    branch: string
    subject: string
    files: { path: string; old_path: string | null; blob: string | null }[]
  }
  diff_rejected: { code: ErrorCode; reason: string }
  changes_reported: {
    change_id: string
    /** The event that permitted the call; null for changes between calls. */
    call_seq: number | null
    act_id: string | null
    files: (RecordedFile & { attribution: Attribution })[]
  }
  drift_detected: GateDecision & {
    code: 'drift_detected'
    reason: string
    change_id: string
    call_seq: number
    act_id: string | null
  }
  drift_closed: { paths: string[]; reason: Resolution }
  /** What had left the work tree with a stash or a branch is back, and open again. */
  changes_returned: { paths: string[]; attribution: Attribution }
  unattributed_closed: { paths: string[]; reason: Resolution }
  /** With `redo`, an earlier undo was taken back. `act` is the number of the one Act that was undone. */
  changes_undone: { change_id: string; redo: boolean; act: number | null; files: RecordedFile[] }
  /** The reviewer had seen the run's changes up to the event `seen_seq`. */
  changes_reviewed: { seen_seq: number; comments: LineComment[] }
  /** `call_seq` is the event that let the command run. */
  command_finished: { call_seq: number; command: string; exit_code: number; kind: CommandKind }
  branch_changed: { branch: string; previous: string | null }
  plan_submitted: {
    revision: number
    hash: string
    complete: boolean
    missing: string[]
    files: string[]
    companions: string[]
    tasks: string[]
    amendment_reason: string | null
    answers_handoff: string | null
    follow_up?: string
    /** The run's new title, if the plan gave it one. */
    title?: string
    questions?: { question: string; options: string[] }[]
  }
  /** It follows the `plan_submitted` of a revision that a reviewer made. `diff` holds the first of the changed lines. */
  plan_edited: { revision: number; edit_of: number; diff: string }
  review_requested: { reviewer: { id: string; name: string; email: string } }
  /** One of several approvals. An Act that takes only one has just `act_approved`. */
  approval_given: {
    revision: number
    revision_hash: string
    files: string[]
    except: string[]
    note: string | null
    via: ActVia
    follow_ups: boolean
    policy_version: number
  }
  act_approved: {
    act_id: string
    revision: number
    revision_hash: string
    files: string[]
    except?: string[]
    note: string | null
    via: ActVia
    expires_at: string
    follow_ups?: boolean
    /** With `follow_up`: what the user asked for. */
    request?: string
    other_approvers?: { id: string; name: string; email: string }[]
    policy_version: number
  }
  act_refused: {
    revision: number | null
    code: ErrorCode
    reason: string
    via: ActVia
    policy_version: number
  }
  review_submitted: {
    revision: number
    verdict: 'comment' | 'request_changes'
    body: string
    comments: ReviewComment[]
    answers?: Answer[]
  }
  returned_to_plan: {
    reason: ReturnReason
    act_id: string
    note?: string
    matched?: string
    withdrawn_requests?: string[]
  }
  message_received: {
    text: string
    kind: string
    source: 'dashboard' | 'terminal'
    matched?: string
    halts?: boolean
  }
  reply_recorded: { excerpt: string; hash: string; repairs: string[]; sent_back: boolean }
  task_added: { task_id: string; name: string }
  task_updated: { task_id: string; name: string; from: TaskStatus; status: TaskStatus; note: string | null }
  result_reported: { status: 'completed' | 'failed'; summary: string | null; at_turn_end: boolean }
  result_refused: { status: string; code: ErrorCode; reason: string }
  handoff_requested: { handoff_id: string; revision: number; feedback_from_execute: Record<string, unknown> }
  /** Each erased event, with the hash that its content has now. The erased text is in no field. */
  text_erased: { events: { seq: number; content_hash: string }[]; signature: string }
  handoff_dismissed: { handoff_id: string; reason: string }
  /** One violation, or the `count` repeats of it from `first_seq` to `last_seq` that were still unreviewed. */
  violation_reviewed: {
    first_seq: number
    last_seq: number
    count: number
    code: string
    note: string | null
  }
}

export interface WebhookFacts {
  webhook_id: string
  name: string
  project_id: string
  project: string
  format: string
  origin: string
  enabled: boolean
}

export interface AdministrationEventDetails extends BranchEventDetails, MemberEventDetails {
  project_added: { project_id: string; name: string; repository_path: string | null; policy: Policy }
  project_changed: { project_id: string; name: string; repository_path: string | null }
  project_access_changed: { project_id: string; name: string; restricted: boolean; members: string[] }
  project_archived: { project_id: string; name: string; archived: boolean }
  default_policy_changed: { version: number; changed: string[]; policy: Policy }
  password_sign_in_changed: { enabled: boolean }
  /** `seq` and `hash` are the end of the run's tape. The server's key signs them together with the id. */
  run_removed: {
    run_id: string
    project_id: string
    seq: number
    hash: string
    reason: 'retention' | 'deleted'
    signature: string
  }
  policy_changed: { project_id: string; project: string; version: number; changed: string[]; policy: Policy }
  webhook_added: WebhookFacts
  webhook_changed: WebhookFacts & { changed: string[] }
  webhook_removed: WebhookFacts
  webhook_tested: WebhookFacts & { delivery_id: string }
  webhook_retried: WebhookFacts & { delivery_id: string }
  mode_added: { mode_id: string; description: string }
  token_changed: { token_id: string; name: string; terminal_act: boolean }
  token_revoked: { token_id: string; name: string; owner: string }
  token_created: {
    token_id: string
    name: string
    owner: string
    project_id: string | null
    modes: string[] | null
    machine?: true
    expires_at?: string
    /** The machine token that asked for this one. */
    parent_id?: string
  }
}

export type EventDetails = RunEventDetails & AdministrationEventDetails
export type EventType = keyof EventDetails
export type RunEventType = keyof RunEventDetails

/** An event before it has a place on a tape. Its actor is the caller unless it names another. */
export type EventDraft<Type extends EventType = EventType> = {
  [Each in Type]: { event_type: Each; details: EventDetails[Each]; actor?: Actor }
}[Type]

export type TapeEvent<Type extends EventType = EventType> = {
  [Each in Type]: {
    event_id: string
    seq: number
    timestamp: string
    event_type: Each
    actor: Actor
    details: EventDetails[Each]
    prev_hash: string
    hash: string
  }
}[Type]

export const ADMINISTRATION_TAPE = 'administration'
export const SYSTEM_ACTOR: Actor = { type: 'system', id: 'actgate', name: 'Actgate' }

export function eventId(seq: number): string {
  return `event_${String(seq).padStart(6, '0')}`
}
