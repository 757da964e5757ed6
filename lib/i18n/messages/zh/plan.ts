import type { Translation } from '@/lib/i18n/translation'
import type { plan as source } from '../en/plan'

export const plan: Translation<typeof source> = {
  title: '方案',
  text: {
    hidden: '不可见字符或双向控制字符',
    diagram: '根据下方源码绘制的图表',
    diagramFailed: '无法绘制此图表，源码见下方。',
    diagramRefused: '此图表可能加载其他内容，因此未绘制。源码见下方。',
    fullSize: '按原始大小显示',
  },
}
