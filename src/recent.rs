/// A few values that are costly to make, of which the least recently used gives way.
pub(crate) struct Recent<K, V, const CAPACITY: usize>(Vec<(K, V)>);

impl<K, V, const CAPACITY: usize> Default for Recent<K, V, CAPACITY> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq + Clone, V, const CAPACITY: usize> Recent<K, V, CAPACITY> {
    pub fn get_or_try<E>(
        &mut self,
        key: &K,
        make: impl FnOnce() -> Result<V, E>,
    ) -> Result<&mut V, E> {
        match self.0.iter().rposition(|(known, _)| known == key) {
            Some(index) => self.0[index..].rotate_left(1),
            None => {
                self.0.push((key.clone(), make()?));
                self.0.drain(..self.0.len().saturating_sub(CAPACITY));
            }
        }
        let newest = self.0.len() - 1;
        Ok(&mut self.0[newest].1)
    }

    pub fn get_or(&mut self, key: &K, make: impl FnOnce() -> V) -> &mut V {
        let Ok(value) = self.get_or_try(key, || Ok::<_, std::convert::Infallible>(make()));
        value
    }
}
