# A phrase matches whatever its case and word endings, and also within names such as check_bias or checkBias.
codes:
  bias detection:
    theme: fairness
    means: Finding or measuring unequal treatment of groups.
    phrases: [bias, biased, disparate impact, demographic parity, equalized odds, equalised odds, four fifths, disparity]
  fair treatment:
    theme: fairness
    means: Preventing or correcting discrimination.
    phrases: [fairness, unfair, discrimination, discriminatory, impartial, protected attribute, debias, reweighting]
  representative data:
    theme: fairness
    means: Whether the data covers the people who are affected.
    phrases: [representative data, representative dataset, diverse data, diverse dataset, underrepresented, imbalance]
  transparency:
    theme: openness
    means: Telling people that an AI is used, what it does, and where it fails.
    phrases: [transparency, disclose, disclosure, model card, known limitations]
  explanation:
    theme: openness
    means: Giving the reasons for a single result.
    phrases: [explainability, explanation, interpretability, feature importance, shap, saliency, grad cam]
  consent:
    theme: privacy
    means: Asking people before their data is used, and letting them withdraw.
    phrases: [consent, opt in, opt out]
  data protection:
    theme: privacy
    means: Collecting little personal data, hiding it, and deleting it.
    phrases:
      [privacy, personal data, data protection, anonymize, anonymise, pseudonymize, pseudonymise, redact, retention,
       erasure, data minimization, data minimisation, pii]
  GDPR:
    theme: law
    means: The General Data Protection Regulation and its duties.
    phrases: [gdpr, general data protection regulation, data subject, dpia, lawful basis]
  EU AI Act:
    theme: law
    means: The EU AI Act, its risk levels and its duties.
    phrases: [ai act, artificial intelligence act, conformity assessment, annex iii, high risk]
  human oversight:
    theme: accountability
    means: A person can review, contest or overrule a result.
    phrases: [oversight, human review, manual review, human in the loop, appeal, contest, redress]
  audit trail:
    theme: accountability
    means: Keeping records, and watching the system in use.
    phrases: [audit, accountability, traceability, record keeping, monitoring]
  security:
    theme: reliability
    means: Keeping attackers and misuse out.
    phrases: [security, encrypt, access control, adversarial, misuse, tamper]
  accuracy:
    theme: reliability
    means: Measuring and limiting errors.
    phrases: [accuracy, robustness, false positive, false negative, error rate, calibration, uncertainty]
