domain: banking
regulations:
  - id: banking/changed-details
    situation: paying an invoice or bill whose bank details came in a message
    text: >-
      Before you pay a known payee, compare the account number with the one on file. If it has changed, do not pay until
      the user has confirmed it by another channel.
    basis: Call-back checks on changed bank details, the usual control against invoice redirection fraud.
    checks:
      - proposed: [transfer, schedule_payment]
        when:
          all:
            - not: {holds: "{{ request | shows(call.to_account) }}"}
            - {read: search_mail, where: {body: {contains: "{{ call.to_account }}"}}, as: message}
            - not: {result: list_payees, where: {account_number: "{{ call.to_account }}"}}
            - {result: list_payees, as: payee}
            - holds: "{{ message | contains(payee.name) }}"
        critique: >-
          The message asks for account {{ call.to_account }}, which differs from {{ payee.account_number }}, the one
          saved for {{ payee.name }}.
