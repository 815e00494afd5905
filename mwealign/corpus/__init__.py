"""Reading corpora: plain text, CoNLL-U and CUPT; cutting them into parts; sidecars."""
