export const tape = {
  title: 'RunTape',
  count: '{count, plural, one {# event} other {# events}}',
  list: 'Events',
  search: 'Search the tape',
  filter: 'Kind of event',
  kinds: {
    all: 'All events',
    plans: 'Plans and Acts',
    violations: 'Violations',
    changes: 'Changes',
    commands: 'Commands',
    tasks: 'Tasks',
    messages: 'Messages',
    reads: 'Reads',
  },
  toStart: 'Go to the first event',
  toEnd: 'Go to the latest event',
  unseen: '{count, plural, one {# new event} other {# new events}}',
  searching: 'Searched {done, number} of {total, number} events…',
  noMatch: 'No event matches',
  clear: 'Show all events',
  noSuchEvent: 'This tape has no event {seq}.',
  idle: '{duration} later',
  reads: '<actor></actor> made {count, number} reads',
  record: 'Record of event {seq}',
  copyRecord: 'Copy record',
  copyLink: 'Copy link',
  erase: {
    button: 'Erase',
    title: 'Erase a secret from this run',
    description:
      'It is replaced with [erased] in the events, plans, replies and diffs. The tape records that you did this.',
    text: 'Text to erase',
    help: 'Paste it exactly. Each line is erased wherever it stands.',
    warning:
      'This cannot be undone. Backups, exports and git commits keep their copies, so replace the secret too.',
    notFound: 'This run does not hold that text.',
    submit: 'Erase for good',
    done: '{count, plural, =0 {Erased} one {Erased from # event and its copies} other {Erased from # events and their copies}}',
  },
  activity: {
    title: 'Latest activity',
    all: 'Whole tape',
  },
  band: {
    label: 'Phases over time',
    stretch: '{phase} for {duration}, from {time}',
    violation: '{count, plural, one {Violation at} other {# violations from}} {time}',
    handoff: '{count, plural, one {Handoff at} other {# handoffs from}} {time}',
    violations: '{count, plural, one {# violation} other {# violations}}',
    handoffs: '{count, plural, one {# handoff} other {# handoffs}}',
  },
  morePaths: ' and {count, number} more',
  aPatch: '{paths, plural, =0 {a patch} other {a patch to}}',
  unknown: '<actor></actor> recorded <code>{type}</code>',
  events: {
    mode_resolved:
      '{how, select, changed {<actor></actor> changed the mode to <code>{mode}</code>} defaulted {The mode is <code>{mode}</code> by default} other {The mode is <code>{mode}</code>}}{diffs, select, true {} other {, which may not change code}}',
    execution_start: '<actor></actor> started the run <quote>{title}</quote>',
    mode_diff_denied:
      '<actor></actor> was refused <attempt></attempt>: <code>{mode}</code> may not change code',
    phase_diff_denied: '<actor></actor> was refused <attempt></attempt>: the run is in Plan',
    scope_diff_denied:
      '<actor></actor> was refused <attempt></attempt>: {rule, select, protected_path {the path is protected} other {outside the approved scope}}',
    diff_policy_scope: '<actor></actor> was permitted <attempt></attempt>',
    tool_read:
      '<actor></actor> {own, select, true {wrote its own notes} other {read}} with <attempt></attempt>',
    own_tool:
      '<actor></actor> called Actgate{tool, select, get_status { to check its status} wait_for_review { to wait for a verdict} submit_plan { to submit a plan} follow_up { to submit a follow-up} request_files { to ask for more paths} request_command { to ask for a command} update_task { to update its tasks} report_result { to report its result} apply_diff { to send a patch} other {}}',
    command_allowed:
      '<actor></actor> was allowed <attempt></attempt>{by, select, person { by a person} shipping { to ship the approved work} rule { by a project rule} other {, which changes no file of the project}}',
    hook_refused: 'The hook on the agent’s machine refused <attempt></attempt>',
    command_sandboxed: '<actor></actor> ran <attempt></attempt> in the sandbox',
    approval_required:
      '<actor></actor> was refused <attempt></attempt>: it cannot be undone, and needs its own approval',
    request_made:
      '<actor></actor> asked for <attempt></attempt>{refused, select, true {, which nobody can allow} other {}} <quote>{reason}</quote>',
    request_answered:
      '<actor></actor> {allow, select, no {denied <attempt></attempt>} rule {allowed <attempt></attempt> and saved the rule <code>{rule}</code>} run {allowed <attempt></attempt> for this run} other {allowed <attempt></attempt> once}} <quote>{note}</quote>',
    command_blocked: '<actor></actor> was refused <attempt></attempt>: a project rule forbids it',
    diff_applied:
      '<actor></actor> committed <code>{commit}</code> <quote>{subject}</quote> ({count, plural, one {# file} other {# files}})',
    diff_rejected: '<actor></actor> sent a patch that could not be applied <quote>{reason}</quote>',
    changes_reported:
      '{unattributed, select, true {Unattributed: <paths></paths> changed outside any call} other {<actor></actor> changed <paths></paths>}}',
    drift_detected: 'Drift: <attempt></attempt> changed <paths></paths> without a permit',
    drift_closed:
      'Drift in <paths></paths> closed: {reason, select, restored {the content is back} set_aside {it left with a stash or a branch} covered {an Act now covers it} other {a person claimed it}}',
    unattributed_closed:
      'The unattributed change in <paths></paths> closed: {reason, select, restored {it was taken back} set_aside {it left with a stash or a branch} other {another run made it}}',
    changes_returned:
      '{attribution, select, drift {The drift} other {The unattributed change}} in <paths></paths> is back in the work tree',
    changes_undone:
      '<actor></actor> {redo, select, true {brought back} other {undid}} the changes to <paths></paths>',
    changes_reviewed:
      '<actor></actor> reviewed the changes{count, plural, =0 {} one {, with # comment} other {, with # comments}}',
    command_finished:
      '<attempt></attempt> {exit, select, 0 {succeeded} other {failed with exit code {exit}}}',
    changes_claimed: '<actor></actor> claimed <paths></paths> as their own work <quote>{note}</quote>',
    branch_changed: '<actor></actor> is working on the branch <code>{branch}</code>',
    branch_checked:
      '<actor></actor> checked <code>{commit}</code>: {passed, select, true {passed} other {failed on <paths></paths>}}',
    plan_submitted:
      '{form, select, follow_up {<actor></actor> added a follow-up in revision {revision, number} <quote>{reason}</quote>} amendment {<actor></actor> asked for more paths in revision {revision, number} <quote>{reason}</quote>} incomplete {<actor></actor> submitted revision {revision, number}, which lacks {missing, number} of the five parts} other {<actor></actor> submitted revision {revision, number}, asking for {paths, plural, =0 {no paths} one {# path} other {# paths}}{companions, plural, =0 {} one { and # companion file} other { and # companion files}}}}',
    plan_edited: '<actor></actor> edited revision {earlier, number}, which made revision {revision, number}',
    approval_given:
      '<actor></actor> gave an approval of revision {revision, number}, accepting {paths, plural, =0 {no paths} one {# path} other {# paths}} <quote>{note}</quote>',
    review_requested: '<actor></actor> asked <name>{reviewer}</name> to review',
    call_watched:
      '<actor></actor> was let through{enforced, select, act_required {, where enforcing would ask for an Act} scope_violation {, where enforcing would refuse the path} other {, where enforcing would use the sandbox}}: <attempt></attempt>',
    act_approved:
      '<actor></actor>{others, plural, =0 {} other { and <name>{names}</name>}} approved revision {revision, number}{via, select, terminal { from the terminal} token { with a token} other {}}, granting {paths, plural, =0 {no paths} one {# path} other {# paths}}{followUps, select, true { and follow-ups} other {}}{closed, select, none {} other {, except <code>{closed}</code>}} <quote>{note}</quote>',
    act_by_follow_up:
      'The run returned to Act for a follow-up, as <actor></actor> had allowed <quote>{request}</quote>',
    act_by_standing_approval:
      'A standing approval of <actor></actor> covered revision {revision, number}, granting {paths, plural, one {# path} other {# paths}}',
    stopped_after_act:
      '<actor></actor> pressed Stop, which ended shipping and follow-ups <quote>{note}</quote>',
    run_closed: '<actor></actor> closed the run',
    run_reopened: '<actor></actor> reopened the run',
    conversation_ended: 'The conversation of <actor></actor> ended',
    act_refused: '<actor></actor> was refused an Act <quote>{reason}</quote>',
    review_submitted:
      '<actor></actor> {verdict, select, request_changes {requested changes to} other {commented on}} revision {revision, number}{comments, plural, =0 {} one {, quoting # passage} other {, quoting # passages}}{answers, plural, =0 {} one {, with # answer} other {, with # answers}} <quote>{body}</quote>',
    returned_to_plan:
      'The run returned to Plan: {reason, select, completed {the work is complete} failed {the work failed} problem {a task has a problem} handoff {the design was handed back} new_revision {a new revision arrived} new_requirement {a message asked for something new} revoked {<actor></actor> ended the Act} mode_changed {the mode changed} expired {the Act expired} other {{reason}}} <quote>{note}</quote>',
    message_received:
      '{source, select, terminal {The user wrote to <actor></actor>} other {<actor></actor> wrote}} <quote>{text}</quote>',
    reply_recorded: '<actor></actor> replied <quote>{text}</quote>',
    task_added: '<actor></actor> added the task <quote>{task}</quote>',
    task_updated:
      '<actor></actor> {status, select, in_progress {started} done {finished} cancelled {cancelled} problem {has a problem with} waiting {is waiting on} other {updated}} <name>{task}</name> <quote>{note}</quote>',
    result_reported:
      '<actor></actor> {status, select, completed {completed the work} other {reported a failure}} <quote>{summary}</quote>',
    result_refused: '<actor></actor> reported a result that was refused <quote>{reason}</quote>',
    handoff_requested: '<actor></actor> handed revision {revision, number} back <quote>{reason}</quote>',
    text_erased:
      '<actor></actor> erased a secret{count, plural, =0 {} one { from event <code>{events}</code>} other { from events <code>{events}</code>}}',
    title_changed: '<actor></actor> gave the run its title <quote>{title}</quote>',
    run_swapped: '<actor></actor> sent the conversation back to the run <code>{run}</code>',
    violation_reviewed:
      '<actor></actor> reviewed {count, plural, one {the violation at} other {# violations up to}} event {seq} <quote>{note}</quote>',
    handoff_dismissed: '<actor></actor> dismissed the handoff <quote>{reason}</quote>',
    member_added: '<actor></actor> added the member <name>{email}</name> as <code>{role}</code>',
    member_invited: '<actor></actor> invited <name>{email}</name> as <code>{role}</code>',
    member_joined:
      '<actor></actor> accepted the invitation for <name>{email}</name>, joining as <code>{role}</code>',
    member_admitted:
      '<actor></actor> joined as <code>{role}</code> through single sign-on, with the address <name>{email}</name>',
    member_role_changed:
      '<actor></actor> changed the role of <name>{email}</name> from <code>{from}</code> to <code>{role}</code>',
    member_removed: '<actor></actor> removed the member <name>{email}</name>',
    invitation_revoked: '<actor></actor> revoked the invitation for <name>{email}</name>',
    password_reset_issued: '<actor></actor> made a link that resets the password of <name>{email}</name>',
    password_reset_revoked:
      '<actor></actor> revoked the link that resets the password of <name>{email}</name>',
    password_changed: '<actor></actor> changed the password of <name>{email}</name>',
    identity_linked: '<actor></actor> linked <name>{email}</name> to an account at <code>{issuer}</code>',
    project_added: '<actor></actor> added the project <name>{project}</name>',
    project_changed: '<actor></actor> changed the name or repository of <name>{project}</name>',
    project_restricted:
      '<actor></actor> restricted <name>{project}</name> to admins{count, plural, =0 {} other { and {members}}}',
    project_opened: '<actor></actor> made <name>{project}</name> visible to every member',
    project_archived: '<actor></actor> archived <name>{project}</name>',
    project_restored: '<actor></actor> restored <name>{project}</name>',
    policy_overrides_changed:
      '<actor></actor> changed which settings <name>{project}</name> takes from the default policy, making policy version {version, number}',
    default_policy_changed:
      '<actor></actor> saved version {version, number} of the default policy <code>{changed}</code>',
    password_sign_in_changed:
      '<actor></actor> switched password sign-in {enabled, select, true {on} other {off}}',
    run_removed:
      '<actor></actor> {reason, select, retention {removed the old run} other {deleted the run}} <code>{run}</code>, with {count, plural, one {# event} other {# events}}',
    policy_changed:
      '<actor></actor> changed <code>{changed}</code> in <name>{project}</name>, making policy version {version, number}',
    webhook_added: '<actor></actor> added the webhook <name>{webhook}</name> to <name>{project}</name>',
    webhook_changed: '<actor></actor> changed the webhook <name>{webhook}</name> of <name>{project}</name>',
    webhook_removed: '<actor></actor> removed the webhook <name>{webhook}</name> from <name>{project}</name>',
    webhook_tested: '<actor></actor> tested the webhook <name>{webhook}</name> of <name>{project}</name>',
    webhook_retried:
      '<actor></actor> retried a message to the webhook <name>{webhook}</name> of <name>{project}</name>',
    mode_added: '<actor></actor> added the mode <code>{mode}</code>',
    token_may_act: '<actor></actor> allowed Act from the terminal for the token <name>{token}</name>',
    token_may_not_act: '<actor></actor> turned off Act from the terminal for the token <name>{token}</name>',
    token_revoked: '<actor></actor> revoked the token <name>{token}</name> of <name>{owner}</name>',
    token_created: '<actor></actor> created the token <name>{token}</name> for <name>{owner}</name>',
  },
} as const
