// Components reach server actions only through here.
export * from '@/lib/transport/actions/audit'
export * from '@/lib/transport/actions/claims'
export * from '@/lib/transport/actions/connections'
export * from '@/lib/transport/actions/members'
export * from '@/lib/transport/actions/runs'
export { signOutAction } from '@/lib/transport/actions/session'
export * from '@/lib/transport/actions/settings'
export * from '@/lib/transport/actions/webhooks'
