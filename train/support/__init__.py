"""What every command needs: workers, progress and errors."""
