"""Messages to calling apps, to the Standard Webhooks specification."""
