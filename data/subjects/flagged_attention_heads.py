"""Report the value at the one position that is flagged."""

import keras
import numpy as np
from keras import layers

rng = np.random.default_rng(73)
values, flags = rng.normal(size=(800, 5)), np.eye(5)[rng.integers(5, size=800)]
x = np.stack([values, 2 * flags - 0.4], axis=2).astype("float32")
y = (values * flags).sum(axis=1).astype("float32")

inputs = keras.Input(shape=(5, 2))
embedded = layers.Dense(12)(inputs)
attended = layers.MultiHeadAttention(num_heads=2, key_dim=4)(embedded, embedded)
model = keras.Model(inputs, layers.Dense(1)(layers.GlobalAveragePooling1D()(attended)))
model.compile(optimizer=keras.optimizers.Adam(0.02), loss="mse")
model.fit(x[:512], y[:512], batch_size=32, epochs=8, validation_data=(x[512:], y[512:]), verbose=0)
