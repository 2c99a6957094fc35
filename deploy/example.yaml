# What `countersign demo` applies. For your own team, copy it, edit it, and run `countersign apply FILE`.
# Each ${NAME} is taken from the environment, which keeps secrets out of the file.

actors:
  - id: li
    kind: human
    roles: [operator, coordinator]
  - id: bot-7
    kind: agent
    pools: [writers]
  - id: erp # an upstream system, which sends tickets over NATS
    kind: system
    default_acceptor: li

channels:
  - id: feishu
    kind: feishu_app
    config:
      app_id: ${FEISHU_APP_ID}
      app_secret: ${FEISHU_APP_SECRET}
      chat_id: ${FEISHU_CHAT_ID}
      base_url: ${FEISHU_BASE_URL} # the demo's simulator; leave it out for Feishu itself
  - id: wecom
    kind: wecom_robot
    config:
      url: ${WECOM_ROBOT_URL}
  - id: blog
    kind: webhook
    config:
      url: ${BLOG_URL}
      status_url: ${BLOG_STATUS_URL}
    confirm: { poll_s: 1 }
  - id: intranet
    kind: webhook
    config:
      url: ${INTRANET_URL}
      status_url: ${INTRANET_STATUS_URL}
    confirm: { poll_s: 1, timeout_s: 3 } # short for the demo; the default is 30 minutes

schedules:
  - id: morning-brief
    cron: 0 9 * * 1-5
    timezone: Asia/Shanghai
    owner: li
    channels: [feishu, wecom, blog, intranet]
    title: '早报 {{ date }}'
    template: |
      **{{ date }} 早报**

      今天 {{ time }} 开站会，请带上昨天的验收证据。

# Without a route, nobody is told of a lost post. See docs/reference/monitoring.md.
# alert_routes:
#   - id: on-call
#     channel: ops-wecom # a channel above, of kind wecom_robot for example
#     language: zh
#     digest: { at: '09:00', timezone: Asia/Shanghai }
