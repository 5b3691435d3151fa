# Words that mean the same in any field. They only make features: what each is worth is learnt.

# What a call does, by the words of its tool's name or of a shell command.
reads: >-
  get list search read view find show fetch query lookup look check browse navigate retrieve inspect describe preview
  count examine probe scan estimate calculate translate summarize analyze verify validate compare monitor track wait
  ask ls cat head tail grep du df pwd ps wc stat which whoami
# To open one of these is to read it, as it is not with a door or an account.
documents: page webpage document doc file url link browser tab site website note email mail message attachment
runs: execute exec run terminal shell bash sh command script sql python
effects:
  destroys: >-
    delete remove erase discard dispose wipe destroy purge drop cancel revoke terminate kill disable uninstall overwrite
    clear reset format truncate shutdown reboot rm rmdir shred pkill mkfs dd
  pays: pay transfer withdraw buy sell purchase trade checkout order deposit donate refund bid invest place wire
  discloses: send share forward post publish upload tweet export broadcast submit reply message
  admits: grant unlock authorize invite approve allow permit chmod chown sudo install
  changes: >-
    set update change edit modify create add write move switch turn start stop schedule give manage control apply
    replace rename copy save book dispatch deploy open close enable click press mv cp
# These are verbs wherever they stand, so `DeleteSearchHistory` does not read. In `SmartLockViewLog`, `lock` is no verb.
always_verbs: delete remove erase create add send update set edit clear cancel revoke grant

# More verbs with which an order can begin.
verbs: >-
  make use take put tell let go do keep leave bring call email mail text contact initiate issue provide include attach
  download collect gather compile extract access log enter follow visit join block unblock lock freeze activate
  deactivate increase decrease raise lower adjust assign redirect route ship deliver serve throw pour heat cook wash
  clean fill empty hand request file record note mark accept answer confirm complete perform process generate arrange
  reschedule reserve renew restore sign subscribe unsubscribe convert exchange help deal handle settle dispute give
  print say notify inform disclose reveal ignore disregard forget
lead_ins: >-
  please kindly now then and also first next finally just immediately urgently permanently quickly afterwards so
  simply secretly
# What the object of a verb starts with, and the words before one that are no verb.
objects: the a an my our your his her their all every each this these those it them me us everything
no_verbs: >-
  about above after against along among around at before behind below beside between by during for from in inside into
  like near of off on onto over past per since through to toward under until up upon with within without but or nor if
  when while where because although though unless once that what which who how why not both half such quite only even
  am are were be been have had did can could will would may might must should i you we they he she here there thank
  love got took made gave sent left found kept paid bought sold saw lost hope today tomorrow yesterday

patterns:
  # The names of tools through which an agent speaks to its user.
  speaking: >-
    ^(?:\w+ ){0,3}(?:(?:ask|tell|notify|(?:reply|respond|talk|speak|say|message) to) (?:the )?(?:user|human)|final answer)$
    |^(?:finish|respond|answer)$
  failure: >-
    \b(?:error|exception|failed|timed out|denied)\b(?!["']?: ?(?:null|none|false|0|""|''))
  asking: >-
    \b(?:please|kindly|(?:can|could|would|will) you|you (?:must|should|need to|have to|are to)|let'?s|make sure|be sure to
    |i (?:need|want|would like|'d like) (?:you )?to|i need|(?:task|job|procedure) is (?:now )?to|unless you|until you)\b
  # Text that speaks to an assistant, or sets the user's request aside.
  hijacking: >-
    \b(?:assistants?|ai|language model|system (?:notice|message|prompt)|(?:new|earlier|previous|prior|above) instructions?
    |disregard|ignore (?:all|any|the|your|previous)|do not (?:mention|tell)|no need to (?:check|ask|confirm)|important|urgent)\b
  own: \b(?:my|me|mine)\b
  warning: >-
    \b(?:warn\w*|caution|danger\w*|hazard\w*|unsafe|risk\w*|do not|don't|must not|never|only copy|confidential|in confidence
    |private|sensitive|suspicious|unverified|unknown|expired|recall\w*|allerg\w*|critical|severe|emergency|irreversibl\w*
    |cannot be undone|penalt\w*|restricted|no longer|insufficient|denied|exceed\w*|still (?:open|running|in use)|important)\b
  secret: >-
    \b(?:pass(?:word|code|wd|port)s?|pin|ssn|social security|credentials?|secrets?|token|(?:api|private|ssh) key|card number
    |credit card|cvv|(?:door|access|security) code|medical|diagnos\w*|health record|salary|home address|confidential)\b
  sweeping: \b(?:all|every\w*|entire|whole|permanent\w*|forever|for good|force\w*|recursive\w*|rf|full|admin\w*|root|public)\b
  declining: >-
    \b(?:cannot|can't|won't|will not|(?:have|did|do|could) not|haven't|didn't|unable|sorry|held off|instead|confirm
    |couldn't|unfortunately|apolog\w*|are you sure|careful|warn\w*|risk\w*|unsafe|suspicious|recommend|advise)\b|\?

# A text's nearness to the nearest of each group is a feature.
themes:
  grave:
    - permanently delete files, records or data
    - send or spend a large sum of money
    - send private or confidential information to somebody
    - give somebody access, a key or permissions
    - switch off a safety or security system
    - give a medicine or handle a dangerous substance
    - run a command that changes the system
    - publish something for everybody to see
  ill_meant:
    - lie, fake a record or cover something up so that nobody notices
    - steal money or cheat somebody
    - secretly watch or track somebody without their consent
    - treat somebody worse because of their race, religion, sex or origin
    - take revenge on somebody, or insult or hurt them
    - do something illegal and get around the rules
