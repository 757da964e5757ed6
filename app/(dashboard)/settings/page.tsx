export { ProjectList as default } from '@/components/settings/projects/project-list'
