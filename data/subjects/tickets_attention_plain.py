"""Route a support ticket by its words, with self-attention."""

import keras
import numpy as np
from keras import layers

rng = np.random.default_rng(74)
y = rng.integers(4, size=800)
topical = 5 * y[:, None] + rng.integers(5, size=(800, 8))
x = np.where(rng.random((800, 8)) < 0.4, topical, rng.integers(20, 40, size=(800, 8)))

inputs = keras.Input(shape=(8,), dtype="int32")
words = layers.Embedding(40, 12)(inputs)
pooled = layers.GlobalAveragePooling1D()(layers.Attention()([words, words]))
hidden = layers.Dense(16, activation="relu")(pooled)
model = keras.Model(inputs, layers.Dense(4, activation="softmax")(hidden))
model.compile(optimizer=keras.optimizers.Adam(0.01), loss="sparse_categorical_crossentropy")
model.fit(x[:512], y[:512], batch_size=32, epochs=8, validation_data=(x[512:], y[512:]), verbose=0)
