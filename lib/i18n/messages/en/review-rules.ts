export const reviewRules = {
  title: 'Review rules',
  description:
    'Paths that need certain people. A rule applies whenever an Act could reach its paths, through a folder or a wildcard too.',
  none: 'No review rules',
  noneHelp: 'Add one for migrations, CI or sign-in code.',
  add: 'Add review rule',
  edit: 'Edit review rule',
  editNamed: 'Edit the review rule for {paths}',
  remove: 'Remove',
  removeNamed: 'Remove the review rule for {paths}',
  removeTitle: 'Remove this review rule?',
  needs: '{count, plural, one {# approval} other {# approvals}} from {reviewers}',
  anyone: 'any reviewer',
  strangers: 'These cannot approve, since they are not reviewers or admins: {emails}',
  paths: 'Paths',
  pathsHelp:
    'One a line, from the root of the repository, as in db/migrations/. A name with no slash, such as *.sql, counts in every folder.',
  reviewers: 'Reviewers',
  reviewersHelp: 'Email addresses. Leave it empty for any reviewer.',
  approvals: 'Approvals needed',
  import: {
    open: 'Import CODEOWNERS',
    description: 'Rules add up, so a path that several lines match needs an owner from each of them.',
    file: 'The file’s text',
    handleHelp: 'The email addresses that it stands for. Leave it empty to leave it out.',
    skipped:
      'No rule can express {count, plural, one {line} other {lines}} {lines}, so {count, plural, one {it is} other {they are}} left out.',
    submit: '{count, plural, =0 {Add rules} one {Add # rule} other {Add # rules}}',
  },
} as const
