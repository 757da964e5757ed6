export { TokenList as default } from '@/components/settings/tokens/token-list'
