export { default, generateMetadata } from '../../invitation/[secret]/page'
