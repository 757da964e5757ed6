export { MembersPage as default } from '@/components/settings/members/members-page'
