import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { getImage } from '@countersign/contracts';
import { api } from '../data/api.ts';
import { explain } from '../text/refusals.ts';

export function StoredImage({ sha256, alt }: { sha256: string; alt: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: [getImage.name, sha256],
    queryFn: () => api.call(getImage, { params: { sha256 } }),
    staleTime: 'static',
    refetchInterval: false,
  });
  if (error) return <span className="ink-bad">{explain(error)}</span>;
  return data && <img src={`data:${data.content_type};base64,${data.data}`} alt={alt} />;
}
