"""Rules over dependency trees and token sequences, which find facts and events."""
