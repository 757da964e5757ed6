import { activity } from './activity'
import { approvals } from './approvals'
import { audit } from './audit'
import { auth } from './auth'
import { changes } from './changes'
import { claims } from './claims'
import { common } from './common'
import { connect } from './connect'
import { conversation } from './conversation'
import { inbox } from './inbox'
import { members } from './members'
import { modes } from './modes'
import { plan } from './plan'
import { progress } from './progress'
import { receipt } from './receipt'
import { requests } from './requests'
import { reviewRules } from './review-rules'
import { run } from './run'
import { runs } from './runs'
import { settings } from './settings'
import { shell } from './shell'
import { tape } from './tape'
import { trial } from './trial'
import { webhooks } from './webhooks'

export const en = {
  approvals,
  activity,
  trial,
  reviewRules,
  audit,
  auth,
  changes,
  claims,
  common,
  connect,
  conversation,
  inbox,
  members,
  modes,
  plan,
  progress,
  receipt,
  requests,
  run,
  runs,
  settings,
  shell,
  tape,
  webhooks,
} as const
