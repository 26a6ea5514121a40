package app

// TextsRead counts the texts that went through the encoder's model.
func (m *Models) TextsRead() int { return m.parts.encoder.TextsRead() }
