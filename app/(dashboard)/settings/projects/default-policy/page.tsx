export { DefaultPolicyPage as default } from '@/components/settings/projects/default-policy-page'
